-- Columns named settings, fight, board, schedule, data, modes, report, earlier and body hold JSON.

CREATE TABLE games (
    id         INTEGER PRIMARY KEY,  -- the id of the interaction that started it, so never used twice
    server_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL UNIQUE,
    preset     TEXT NOT NULL,
    settings   TEXT NOT NULL,
    fight      TEXT NOT NULL,
    board      TEXT NOT NULL DEFAULT '{}',
    last_id    INTEGER NOT NULL,
    schedule   TEXT,
    summarised INTEGER NOT NULL DEFAULT 0  -- the last entry that a summary told of
);

-- Other channels that play a game.
CREATE TABLE links (
    channel_id INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
);
CREATE INDEX links_of_game ON links (game_id);

-- Times are Unix seconds. A turn or a prompt is due for its reminder first, and then at its deadline.
CREATE TABLE timers (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    subject  INTEGER NOT NULL,  -- the prompt's ticket, or the character
    due      INTEGER NOT NULL,
    deadline INTEGER NOT NULL,
    period   INTEGER,           -- only for turns and prompts
    entry    INTEGER NOT NULL,  -- whose card announces it
    PRIMARY KEY (game_id, kind, subject)
) WITHOUT ROWID;
CREATE INDEX timers_due ON timers (due);

-- The only table that holds Discord user ids. Everything else refers to a seat, which is vacant without one.
CREATE TABLE people (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    user_id   INTEGER,
    is_gm     INTEGER NOT NULL,
    acting_as INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE TABLE characters (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (game_id, id)
);

CREATE TABLE prompts (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    data    TEXT NOT NULL,
    PRIMARY KEY (game_id, id)
);

CREATE TABLE armoury (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name    TEXT NOT NULL,
    modes   TEXT NOT NULL,
    PRIMARY KEY (game_id, name)
);

-- The backgrounds of maps, as base64 JPEG. Old ones stay for undo.
CREATE TABLE pictures (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    jpeg    TEXT NOT NULL,
    PRIMARY KEY (game_id, id)
);

CREATE TABLE log (
    game_id        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entry          INTEGER NOT NULL,
    at             TEXT NOT NULL,
    seat           INTEGER,
    interaction_id INTEGER UNIQUE,
    report         TEXT NOT NULL,
    earlier        TEXT,     -- the patch that takes it back; NULL if undo passes it by
    undone_by      INTEGER,
    PRIMARY KEY (game_id, entry)
);
CREATE INDEX log_that_stands ON log (game_id, entry) WHERE earlier IS NOT NULL AND undone_by IS NULL;

-- The outbox. A row is owed until it has a message id.
CREATE TABLE messages (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entry      INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    body       TEXT NOT NULL,
    ticket     INTEGER,  -- the prompt whose buttons it carries
    message_id INTEGER
);
CREATE INDEX messages_of_game ON messages (game_id, ticket);
CREATE INDEX messages_of_entry ON messages (game_id, entry);
CREATE INDEX messages_owed ON messages (channel_id, id) WHERE message_id IS NULL;

-- Servers that have games here but have removed the bot, and since when.
CREATE TABLE departures (
    server_id INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL
);

CREATE TABLE notes (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
