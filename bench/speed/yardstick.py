"""Times the `diplomacy` package over 12,000 random legal orders. Listing and choosing them is not timed."""

import random
import time

from diplomacy import Game


def seconds(orders=12_000):
    luck, game, spent = random.Random(1), Game(), 0.0
    while orders > 0:
        game = Game() if game.is_game_done else game
        legal = game.get_all_possible_orders()
        chosen = {
            power: [luck.choice(sorted(legal[place])) for place in game.get_orderable_locations(power) if legal[place]]
            for power in game.powers
        }
        began = time.process_time()
        for power, given in chosen.items():
            game.set_orders(power, given)
        game.process()
        spent += time.process_time() - began
        orders -= sum(map(len, chosen.values()))
    return spent
