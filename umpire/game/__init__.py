"""The engine that every rule system shares. It does no I/O and reads no clock."""
