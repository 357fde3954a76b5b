"""`concord`: seasonal campaigns decided by claim and casualties, with no dice."""
