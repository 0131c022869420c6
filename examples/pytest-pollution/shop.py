"""A module with global state, for tests to leave behind."""

settings = {"currency": "EUR", "tax": 0.2}
stock = {"tea": 3}
coupons = set()


def price(net):
    return f"{net * (1 + settings['tax']):.2f} {settings['currency']}"
