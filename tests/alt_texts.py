def alt_texts(stage):
    """Of every picture in the channel, private ones included, oldest first."""
    messages = stage.server.env.backend.messages[stage.server.channel.id].values()
    return [attachment["description"] for message in messages for attachment in message.attachments]
