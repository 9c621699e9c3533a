sources:
  orders: {columns: "id int not null, customer int, amount int", partitions: 3, key: [id]}
  customers: {columns: "id int not null, name text, region text", partitions: 2, key: [id]}
  profiles: {columns: "id int not null, tier int", partitions: 2, key: [id]}
  regions: {columns: "code text not null, label text", key: [code]}
  lines: {columns: "ord int not null, line int not null, item text", partitions: 2, key: [ord, line]}
  tags: {columns: "id int, name text", key: [id, name], key_format: avro}
  clicks: {columns: "n int not null, ord int"}
input: |
  customers/0 1, Ann, N
  customers/1 2, Bo, S
  customers/0 3, Ann, N
  regions N, North
  profiles/0 1, 10
  profiles/1 4, 40
cases:
  - name: an inner join follows a foreign key through null, partners and none
    query: SELECT o.id, c.name FROM orders o JOIN customers c ON c.id = o.customer
    script: |
      pass 1s
      orders 100, NULL, 5
      wrote nothing
      orders 100, 1, 5
      wrote 100 = 100, Ann
      orders 100, NULL, 5
      wrote 100 deleted
      orders 100, 2, 5
      wrote 100 = 100, Bo
      orders 100, 99, 5
      wrote 100 deleted
      orders delete 100, NULL, NULL
      wrote nothing
    rows: ""

  - name: a left join follows a foreign key through null, partners and none
    query: SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer
    script: |
      pass 1s
      orders 100, NULL, 5
      wrote 100 = 100, NULL
      orders 100, 1, 5
      wrote 100 = 100, Ann
      orders 100, NULL, 5
      wrote 100 = 100, NULL
      orders 100, 2, 5
      wrote 100 = 100, Bo
      orders 100, 99, 5
      wrote 100 = 100, NULL
      orders delete 100, NULL, NULL
      wrote 100 deleted
    rows: ""

  - name: a move gives no tombstone, and an update that changes no output column writes nothing
    query: SELECT o.id, c.name, o.amount / 10 AS tens FROM orders o JOIN customers c ON c.id = o.customer
    script: |
      pass 1s
      orders 100, 1, 5
      wrote 100 = 100, Ann, 0
      orders 100, 1, 6
      customers/0 1, Ann, S
      orders 100, 3, 6
      wrote nothing
      orders 100, 2, 6
      wrote 100 = 100, Bo, 0
      customers/0 3, Cy, N
      wrote nothing
      customers/1 2, Bea, S
      wrote 100 = 100, Bea, 0

  - name: the first load writes each row once
    query: SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer
    input: |
      orders/0 100, 1, 5
      orders/0 100, 2, 5
      orders/1 101, 1, 5
      orders/1 delete 101, NULL, NULL
      customers/1 2, Bo, S
      customers/1 2, Bea, S
      customers/0 1, Ann, N
    script: |
      pass 1s
      wrote 100 = 100, Bea

  - name: a full join of primary keys is keyed by the one key
    query: SELECT id, c.name, p.tier FROM customers c FULL JOIN profiles p USING (id)
    script: |
      pass 1s
      wrote 1 = 1, Ann, 10; 2 = 2, Bo, NULL; 3 = 3, Ann, NULL; 4 = 4, NULL, 40
      customers/0 delete 1, NULL, NULL
      wrote 1 = 1, NULL, 10
      customers/0 4, Di, S
      wrote 4 = 4, Di, 40
      profiles/0 delete 1, NULL
      wrote 1 deleted

  - name: a parent's row without children gives way to its pairs, and comes back
    query: SELECT c.id, o.id AS ord FROM customers c LEFT JOIN orders o ON o.customer = c.id WHERE c.id = 2
    script: |
      pass 1s
      wrote {"id":2,"ord":null} = 2, NULL
      orders 100, 2, 5
      wrote {"id":2,"ord":null} deleted; {"id":2,"ord":100} = 2, 100
      orders 101, 2, 5
      orders 100, 1, 5
      wrote {"id":2,"ord":101} = 2, 101; {"id":2,"ord":100} deleted
      orders delete 101, NULL, NULL
      wrote {"id":2,"ord":101} deleted; {"id":2,"ord":null} = 2, NULL

  - name: a key with more columns than it needs moves with them
    query: SELECT id, name FROM customers WHERE id = 2
    settings: {sink: {key: [name, id]}}
    script: |
      pass 1s
      wrote {"name":"Bo","id":2} = 2, Bo
      customers/1 2, Bea, S
      wrote {"name":"Bo","id":2} deleted; {"name":"Bea","id":2} = 2, Bea

  - name: one table alone, whose rows enter and leave its filter
    query: SELECT id, UPPER(name) AS name FROM customers WHERE region = 'N'
    script: |
      pass 1s
      wrote 1 = 1, ANN; 3 = 3, ANN
      customers/0 1, Ann, S
      customers/1 2, Bo, N
      customers/0 3, ann, N
      wrote 1 deleted; 2 = 2, BO

  - name: across partitions the later timestamp wins, and within one the later offset
    query: SELECT c.id, c.name, p.tier FROM customers c JOIN profiles p ON p.id = c.id
    input: |
      profiles/0 1, 10
      customers/0@10 1, Ann, N
      customers/1@5 1, Bo, N
    script: |
      pass 1s
      wrote 1 = 1, Ann, 10
      customers/0@3 1, Cy, N
      wrote 1 = 1, Bo, 10
      customers/0@20 delete 1, NULL, NULL
      customers/1@15 1, Bo, N
      wrote 1 deleted
    rows: ""

  - name: a chain is updated from its far end
    query: |
      SELECT l.ord, l.line, c.name, r.label
      FROM lines l JOIN orders o ON o.id = l.ord JOIN customers c ON c.id = o.customer
      LEFT JOIN regions r ON r.code = c.region
    script: |
      lines/0 100, 1, saw
      lines/1 100, 2, plane
      orders 100, 1, 5
      pass 1s
      expect 100, 1, Ann, North; 100, 2, Ann, North
      regions N, Nord
      expect 100, 1, Ann, Nord; 100, 2, Ann, Nord
      orders 100, 2, 5
      expect 100, 1, Bo, NULL; 100, 2, Bo, NULL

  - name: many to many, with a condition
    query: SELECT a.id, b.id AS other FROM customers a FULL JOIN customers b ON a.region = b.region AND a.id < b.id
    alsoOnBroker: true

  - name: tables in a list are joined where they have equalities
    query: SELECT c.id, r.label, p.tier FROM regions r, profiles p, customers c WHERE c.region = r.code AND c.id = p.id

  - name: NOT EXISTS between tables
    query: SELECT c.id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer = c.id)
    script: |
      pass 1s
      wrote 1 = 1; 2 = 2; 3 = 3
      orders 100, 1, 5
      orders 101, 1, 5
      wrote 1 deleted
      orders 100, 2, 5
      wrote 2 deleted
      orders delete 101, NULL, NULL
      wrote 1 = 1

  - name: a stream looks up a join of tables as it stands
    query: |
      SELECT k.n, q.name FROM clicks k
      LEFT JOIN (SELECT o.id, c.name FROM orders o JOIN customers c ON c.id = o.customer) q ON q.id = k.ord
    script: |
      orders 100, 1, 5
      clicks 1, 100
      pass 10s
      orders 100, 2, 5
      pass 1s
      clicks 2, 100
      pass 1s
      customers/1 delete 2, NULL, NULL
      pass 1s
      clicks 3, 100
    rows: |
      1, Ann
      2, Bo
      3, NULL

  - name: a result that fails is a dead letter, and leaves no stale row
    query: SELECT o.id, p.tier / o.amount AS share FROM orders o JOIN profiles p ON p.id = o.customer
    script: |
      pass 1s
      orders 100, 1, 5
      wrote 100 = 100, 2
      orders 100, 1, 0
      wrote 100 deleted
      orders 100, 1, 2
    rows: 100, 5
    deadLetters: expression orders/0#1 pointer

  - name: a pair whose condition fails is a dead letter, and neither matched nor padded
    query: SELECT o.id, p.tier FROM orders o LEFT JOIN profiles p ON p.id = o.customer AND p.tier / o.amount > 1
    script: |
      pass 1s
      orders 100, 1, 5
      wrote 100 = 100, 10
      orders 100, 1, 0
      wrote 100 deleted
      orders 100, 1, 10
    rows: 100, NULL
    deadLetters: expression orders/0#1 pointer

  - name: a source row that is a dead letter leaves its last version
    query: SELECT id, 10 / amount AS share FROM orders
    input: |
      orders 100, 1, 5
      orders 100, 1, 0
      orders garbage
    rows: 100, 2
    deadLetters: |
      expression orders/0#1 payload
      undecodable orders/0#2 payload

  - name: a row whose whole key is null is a dead letter
    query: SELECT id, name FROM tags
    input: |
      tags NULL, NULL
      tags 1, NULL
    rows: 1, NULL
    deadLetters: expression tags/0#0 payload

  - name: a key that is not unique
    query: SELECT o.id, o.customer, c.name FROM orders o JOIN customers c ON c.id = o.customer
    settings: {sink: {key: [customer]}}
    refused: ["not provably unique", "differ in o.id", "Use key: [id]"]

  - name: keys that are not selected are in the record key alone
    query: SELECT o.id, c.name FROM orders o RIGHT JOIN customers c ON c.id = o.customer WHERE c.region = 'S'
    script: |
      pass 1s
      wrote {"id":null,"c_id":2} = NULL, Bo
      orders 100, 2, 5
      wrote {"id":null,"c_id":2} deleted; {"id":100,"c_id":2} = 100, Bo

  - name: so is the one key of a full join
    query: SELECT c.name, p.tier FROM customers c FULL JOIN profiles p ON p.id = c.id
    script: |
      pass 1s
      wrote 1 = Ann, 10; 2 = Bo, NULL; 3 = Ann, NULL; 4 = NULL, 40

  - name: a broadcast of a changing table
    query: SELECT /*+ BROADCAST(c) */ o.id FROM orders o JOIN customers c ON c.id = o.customer
    run: live
    refused: ["BROADCAST(c) cannot be honoured", "only shuffle-hash"]

  - name: a merge of changing tables
    query: SELECT /*+ MERGE(c) */ o.id FROM orders o JOIN customers c ON c.id = o.customer
    run: live
    refused: ["MERGE(c) cannot be honoured", "only shuffle-hash"]

  - name: a bounded run broadcasts a table to the final rows of another
    run: bounded
    input: |
      customers 1, Ann, N
      customers 1, Anna, N
      orders/0 100, 2, 5
      orders/0 100, 1, 5
      orders/1 101, 1, 5
      orders/1 delete 101, NULL, NULL
      orders/2 102, 9, 5
    query: SELECT /*+ BROADCAST(c) */ o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer
    strategies: [broadcast]
    script: wrote 100 = 100, Anna; 102 = 102, NULL

  - name: a bounded run merges tables, under the key that their changes would have
    run: bounded
    query: SELECT /*+ MERGE(p) */ c.name, p.tier FROM customers c FULL JOIN profiles p ON p.id = c.id
    strategies: [sort-merge]
    script: wrote 1 = Ann, 10; 2 = Bo, NULL; 3 = Ann, NULL; 4 = NULL, 40

  - name: final rows need a unique key too
    run: bounded
    query: SELECT /*+ MERGE(c) */ o.id, o.customer FROM orders o JOIN customers c ON c.id = o.customer
    settings: {sink: {key: [customer]}}
    refused: ["not provably unique", "Use key: [id]"]

  - name: a table whose unmatched rows are kept is never broadcast
    run: bounded
    query: SELECT /*+ BROADCAST(c) */ c.name, p.tier FROM customers c LEFT JOIN profiles p ON p.id = c.id
    refused: ["BROADCAST(c) cannot be honoured", "unmatched rows of customers are kept"]
