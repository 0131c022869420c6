"""All of these pass in the order of the file, and three fail in others."""

import pytest
import shop


def test_default_currency():
    assert shop.price(10) == "12.00 EUR"


def test_price_in_dollars():
    shop.settings["currency"] = "USD"
    assert shop.price(10).endswith("USD")


@pytest.mark.parametrize("net", range(10, 130, 10))
def test_tax_is_added(net):
    assert float(shop.price(net).split()[0]) == pytest.approx(1.2 * net)


def test_coupon_is_accepted():
    shop.coupons.add("SPRING")
    assert "SPRING" in shop.coupons


def test_coupons_expire():
    shop.coupons.clear()
    assert not shop.coupons


def test_no_coupons_at_first():
    assert not shop.coupons


def test_delivery():
    shop.stock["coffee"] = 5
    assert sum(shop.stock.values()) == 8


def test_coffee_is_in_stock():
    assert "coffee" in shop.stock
