<job><url>/backup</url><note>At night</note><day>2024-03-01</day></job>
