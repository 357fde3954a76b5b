import json
import random
import tomllib

import msgspec

from tests.scenario.conftest import SAMPLE, Scenario
from umpire.scenario.load import BadScenario

ODD = ["", "Red", "ashby", "Sound", -1, 3, 2.5, 10**30, True, [], {}, ["Red"], [[]], [{}], {"name": "Red"}]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(entry)}" for key, entry in value.items()) + "}"
    return "[" + ",\n".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def spoil(text, seed):
    chance, table = random.Random(seed), tomllib.loads(text)
    for _ in range(chance.randint(1, 3)):
        holder, key = chance.choice(list(slots(table)))
        match chance.randrange(4):
            case 0:
                del holder[key]
            case 1 if isinstance(key, str):
                holder[key + "s"] = holder.pop(key)
            case _:
                holder[key] = json.loads(json.dumps(chance.choice(ODD)))
    return "".join(f"{json.dumps(key)} = {as_toml(value)}\n" for key, value in table.items())


def test_a_spoilt_scenario_is_refused_or_fit_to_store(load):
    refused = 0
    for seed in range(300):
        try:
            scenario = load((SAMPLE, spoil(SAMPLE + "[settings.units]\nfoot.cost = 2", seed)))
        except BadScenario as error:
            assert error.faults, seed
            refused += 1
        else:
            assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario, seed
    assert 200 < refused < 300
