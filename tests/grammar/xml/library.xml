<library><shelf><book code="emma">Emma</book></shelf><loans><loan books="emma" until="May"/></loans></library>
