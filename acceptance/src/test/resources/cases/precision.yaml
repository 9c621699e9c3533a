sources:
  trades: {columns: "n int not null, k text, ts timestamp_ns", partitions: 2, lateness: 5s, idle: 1m}
  quotes: {columns: "n int not null, k text, ts timestamp_ns", lateness: 5s, idle: 1m}
  rates: {columns: "k text not null, n int, ts timestamp", key: [k], time: ts, lateness: 5s, idle: 1m}
  ticks: {columns: "k text not null, n int, ts timestamp_ns", key: [k], time: ts, lateness: 5s, idle: 1m}
  orders: {columns: "k text not null, n int, ts timestamp", lateness: 5s, idle: 1m}
  sums: {columns: "k decimal(38,0), n int not null", lateness: 5s, idle: 1m}
  accounts: {columns: "id int not null, k decimal(38,2)", key: [id]}
input: |
  trades/0 1, a, @0.999999999
  trades/1 2, a, @1.0000005
  quotes 10, a, @1.000000499
  quotes 11, a, @1.0000005
  quotes 12, a, @2.0000005
  quotes 13, a, @2.000000501
  rates a, 20, @0
  rates a, 21, @1
  rates a, 22, @1.000001
cases:
  - name: a bound tells nanoseconds apart
    query: |
      SELECT t.n, q.n AS quote FROM trades t
      JOIN quotes q ON q.k = t.k AND q.ts BETWEEN t.ts AND t.ts + INTERVAL '1' SECOND
    rows: |
      1, 10
      1, 11
      2, 11
      2, 12
  - name: so does a strict one
    query: |
      SELECT t.n, q.n AS quote FROM trades t
      JOIN quotes q ON q.k = t.k AND q.ts > t.ts - INTERVAL '1' SECOND AND q.ts < t.ts
    rows: 2, 10
  - name: equal times are equal to the nanosecond
    query: SELECT t.n, q.n AS quote FROM trades t LEFT JOIN quotes q ON q.k = t.k AND q.ts = t.ts
    rows: |
      1, NULL
      2, 11
  - name: a row a nanosecond before a version does not see it
    query: SELECT t.n, r.n AS rate FROM trades t JOIN rates FOR SYSTEM_TIME AS OF t.ts AS r ON r.k = t.k
    rows: |
      1, 20
      2, 21
  - name: versions within one microsecond are told apart, in whatever order they come
    input: |
      ticks a, 32, @1.000000501
      ticks a, 31, @1.000000499
      ticks a, 33, @1.000000502
      ticks b, 40, @1.000000501
      trades 1, a, @1.000000498
      trades 2, a, @1.0000005
      trades 3, a, @1.000000501
      trades 4, a, @1.000001
      trades 5, b, @1.0000005
      trades 6, b, @1.000000501
    query: SELECT t.n, r.n AS tick FROM trades t LEFT JOIN ticks FOR SYSTEM_TIME AS OF t.ts AS r ON r.k = t.k
    rows: |
      1, NULL
      2, 31
      3, 32
      4, 33
      5, NULL
      6, 40
  - name: a row in microseconds does not see a version that begins a nanosecond later
    input: |
      ticks a, 30, @0.5
      ticks a, 31, @1.000000001
      orders a, 1, @1
      orders a, 2, @1.000001
    query: SELECT o.n, r.n AS tick FROM orders o JOIN ticks FOR SYSTEM_TIME AS OF o.ts AS r ON r.k = o.k
    rows: |
      1, 30
      2, 31
  - name: keys of 38 digits and two scales compare by value
    input: |
      accounts 1, 999999999999999999999999999999999999.00
      accounts 2, 999999999999999999999999999999999999.01
      sums 999999999999999999999999999999999999, 7
      sums 999999999999999999999999999999999998, 8
      sums 99999999999999999999999999999999999999, 9
    query: SELECT s.n, a.id FROM sums s LEFT JOIN accounts a ON a.k = s.k
    rows: |
      7, 1
      8, NULL
      9, NULL
