"""Peace and war, treaties, causes for war and civil war."""
