sources:     # as in a job file, with columns (in DuckDB's types) and partitions in place of a topic
  orders: {columns: "id int not null, customer int", partitions: 2}
  customers: {columns: "id int not null, name text", key: [id], wait: 10s}
input: |     # written before the job starts
  customers 1, Ann
cases:
  - name: a miss waits for its partner
    query: SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer
    script: |
      orders/1 100, 2
      pass 5s
      expect nothing
      customers 2, Bo
    rows: 100, Bo
