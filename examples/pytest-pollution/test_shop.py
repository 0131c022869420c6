"""Each test passes alone. Three pollute a later one, and one of those is cleaned up after."""

import pytest
import shop


def test_price_in_dollars():
    shop.settings["currency"] = "USD"
    assert shop.price(10).endswith("USD")


def test_coupon_is_accepted():
    shop.coupons.add("SPRING")
    assert "SPRING" in shop.coupons


@pytest.mark.parametrize("net", range(10, 130, 10))
def test_tax_is_added(net):
    assert float(shop.price(net).split()[0]) == pytest.approx(1.2 * net)


def test_selling_out():
    shop.stock["tea"] = 0
    assert not any(shop.stock.values())


def test_coupons_expire():
    shop.coupons.clear()
    assert not shop.coupons


def test_default_currency():
    assert shop.price(10) == "12.00 EUR"


def test_no_coupons_at_first():
    assert not shop.coupons


def test_tea_is_in_stock():
    assert shop.stock["tea"] > 0
