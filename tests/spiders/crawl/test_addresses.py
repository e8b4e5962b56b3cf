from ipaddress import IPv4Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagesight.spiders.crawl.addresses import AddressRules, is_public

PRIVATE = """0.0.0.0 127.0.0.1 127.9.9.9 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.192 198.18.0.1
224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::10.0.0.1 2001::1 64:ff9b:1::1"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1"])
def test_is_public(address):
    assert is_public(ip_address(address))


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8"))
def test_an_address_wrapped_in_ipv6_is_judged_as_itself(address: IPv4Address):
    six_to_four = ip_address(0x2002 << 112 | int(address) << 80)
    for wrapped in (ip_address(f"::ffff:{address}"), ip_address(f"64:ff9b::{address}"), six_to_four):
        assert is_public(wrapped) == is_public(address)


@pytest.mark.parametrize(
    ("start", "listed", "host", "address", "port", "allowed"),
    [
        ("http://127.0.0.1:81/", [], "127.0.0.1", "127.0.0.1", 81, True),
        ("http://127.0.0.1:81/", [], "127.0.0.1", "127.0.0.1", 82, False),
        ("http://127.0.0.1:81/", [], "127.0.0.2", "127.0.0.2", 81, False),
        ("http://localhost:81/", [], "localhost", "::1", 81, True),
        ("http://localhost:81/", [], "localhost", "10.0.0.1", 81, False),
        ("http://[fd00::1]/", [], "fd00::1", "fd00::1", 80, True),
        ("http://shop.example/", [], "shop.example", "10.0.0.1", 80, False),
        ("http://shop.example/", ["shop.example"], "shop.example", "10.0.0.1", 80, True),
        ("http://shop.example/", ["shop.example"], "other.example", "10.0.0.1", 80, False),
        ("http://shop.example/", ["10.0.0.0/24"], "any.example", "10.0.0.9", 8080, True),
        ("http://shop.example/", ["10.0.0.0/24"], "any.example", "10.0.1.9", 8080, False),
        ("http://shop.example/", ["10.0.0.9:80"], "any.example", "10.0.0.9", 81, False),
        ("http://shop.example/", ["[fd00::1]:81"], "any.example", "fd00::1", 81, True),
    ],
)
def test_a_private_address_needs_naming(start, listed, host, address, port, allowed):
    assert AddressRules([start], listed).allows(host, ip_address(address), port) == allowed
