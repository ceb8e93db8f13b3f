from blackboard import Delivered


def outputs(world, of):
    """What an object has announced since this was last asked, as "name" or "name value"."""
    events = [record.event for record in world.records if isinstance(record, Delivered)]
    world.records.clear()
    return [
        " ".join(
            [
                event.name.partition(".")[2],
                *(str(v) for k, v in event.fields if k in ("value", "stim", "amount")),
            ]
        )
        for event in events
        if event.name.startswith(f"hall/{of}.")
    ]


def on_ping(*actions):
    return f"triggers: {{on_ping: {{on: ping, do: [{', '.join(actions)}]}}}}"


def existing(world):
    return [name.removeprefix("hall/") for name, thing in world.objects.items() if thing.exists]
