"""Kings, couriers and tabletop battles."""
