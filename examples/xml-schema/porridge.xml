<?xml version="1.0" encoding="UTF-8"?>
<recipe serves="1">
  <title>Porridge</title>
  <ingredient id="oats">
    <amount unit="g">50</amount>
    <food>oats</food>
  </ingredient>
  <step>Simmer in water for five minutes.</step>
  <note>Milk makes it richer.</note>
</recipe>
