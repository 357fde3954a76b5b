"""What may stand for a host in the settings."""

import ipaddress


def is_host(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        labels = host.removesuffix(".").split(".")
        return all(0 < len(label) < 64 and all(c.isalnum() or c in "-_" for c in label) for label in labels)
    return True


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
