"""Making scenarios: from an Azgaar export, or at random."""
