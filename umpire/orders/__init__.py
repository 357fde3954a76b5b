"""The order language: from a king's text to typed orders, checked against his View."""
