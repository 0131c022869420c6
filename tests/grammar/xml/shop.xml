<shop xmlns="urn:example:shop"><product sku="P007" new="true"><price>4.50</price></product><order of="P007" on="2024-03-01"/></shop>
