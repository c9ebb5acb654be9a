-- An undo of very many entries is one row here, since marking each of them would keep every other game waiting.
-- It took back the entries between `after` and `entry` that have a patch and had not been taken back before.
CREATE TABLE long_undos (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entry   INTEGER NOT NULL,
    after   INTEGER NOT NULL,
    PRIMARY KEY (game_id, entry)
) WITHOUT ROWID;
