sources:
  orders: {columns: "k text, ts timestamp_ms", lateness: 5s, idle: 1m}
  payments: {columns: "k text, ts timestamp_ms", partitions: 2, lateness: 5s, idle: 1m}
cases:
  - name: an unmatched row comes out once though every topic falls silent
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders o1, @0
      orders o2, @1
      payments o1, @2
      pass 30s
      expect o1, @2
      pass 2m
      expect o1, @2; o2, NULL
  - name: a quiet partition follows the traffic on another
    settings: {sources: {orders: {idle: never}, payments: {idle: never}}}
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders o1, @0
      orders o2, @1
      payments/0 o1, @2
      payments/1 other, @100
      payments/1 other, @101
      pass 30s
      expect o1, @2
      pass 2m
      expect o1, @2; o2, NULL
    staysOpen: true
  - name: with idle never, a silent source's clock stands still
    settings: {sources: {payments: {idle: never}}}
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders o1, @0
      payments other, @1
      pass 30m
      expect nothing
      payments o1, @2
      pass 2s
    staysOpen: true
  - name: without idle, a silent source's clock stands still too
    settings: {sources: {orders: {idle: null}, payments: {idle: null}}}
    query: |
      SELECT o.k, p.ts FROM orders o
      JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders o1, @0 x2
      payments other, @1 x2
      pass 30m
      payments o1, @2
      pass 2s
    staysOpen: true
  - name: the clock of live data runs on at the wall's
    input: |
      orders o1, 45m ago
      payments other, 45m ago
    query: |
      SELECT o.k, p.k AS paid FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '60' MINUTE
    script: |
      pass 10m
      expect nothing
      pass 7m
      expect o1, NULL
  - name: the clock of old data runs on at wall speed from its last row
    input: |
      orders o1, 5h ago
      payments other, 5h ago
    query: |
      SELECT o.k, p.k AS paid FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '30' MINUTE
    script: |
      pass 29m
      expect nothing
      pass 4m
      expect o1, NULL
  - name: unrelated rows far ahead do not close a window early
    alsoOnBroker: true
    settings: {sources: {orders: {lateness: 60s, idle: 1h}, payments: {lateness: 60s, idle: 1h}}}
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      payments z, @50
      payments/1 z, @50
      orders k, @5
      orders edge, @6
      read
      payments k, @8
      payments edge, @16
      payments/0 z, @500 x2
      payments/1 z, @500 x2
      pass 2s
    rows: |
      k, @8
      edge, @16
    staysOpen: true
  - name: one row stamped far ahead makes no other late
    settings: {sources: {orders: {idle: 1h}, payments: {idle: 1h}}}
    alsoOnBroker: true
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders a, @0
      orders ahead, 2025-01-01T00:00:00
      payments ahead2, 2025-01-01T00:00:00
      read
      payments a, @5
      orders b, @10
      read
      restart
      payments b, @12
      pass 2s
    rows: |
      a, @5
      b, @12
    staysOpen: true
  - name: no clock passes the wall's
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders a, 2200-01-01T00:00:00
      payments/0 z, 2200-06-01T00:00:00 x3
      payments/1 z, 2200-06-01T00:00:00 x3
      pass 5m
      expect nothing
      payments a, 2200-01-01T00:00:01
      pass 2s
    staysOpen: true
  - name: a row exactly at its lateness is on time, and one behind it is late
    alsoOnBroker: true
    settings: {sources: {orders: {idle: 1h}, payments: {idle: 1h}}}
    query: SELECT o.k FROM orders o JOIN payments p ON p.k = o.k AND p.ts = o.ts
    script: |
      orders a, @95
      orders b, @94.999
      payments z, @100 x2
      read
      payments a, @95
      payments b, @94.999
    staysOpen: true
    rows: a
    deadLetters: late payments/0#3 payload
  - name: lateness is judged in a row's own partition
    input: |
      orders a, @0
      payments/1 z, @900 x2
      payments/0 a, @0
    query: SELECT o.k FROM orders o JOIN payments p ON p.k = o.k AND p.ts = o.ts
  - name: a row with no time is never late
    input: |
      orders z, @100 x2
      orders a, NULL
      payments a, @0
    query: SELECT o.k, p.k AS paid FROM orders o LEFT JOIN payments p ON p.k = o.k AND p.ts = o.ts
  - name: a bounded run without lateness has no late rows
    run: bounded
    settings: {sources: {orders: {lateness: null}, payments: {lateness: null}}}
    input: |
      orders z, @9000 x2
      orders a, @0
      payments z, @9000 x2
      payments a, @0
    query: SELECT o.k, o.ts FROM orders o JOIN payments p ON p.k = o.k AND p.ts = o.ts
  - name: a partner that comes after the unmatched row is a dead letter, never a match beside it
    query: |
      SELECT o.k, p.ts FROM orders o
      LEFT JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
    script: |
      orders a, @0
      payments z, @1
      pass 5m
      expect a, NULL
      payments a, @2
    rows: a, NULL
    deadLetters: late payments/0#1 payload
  - name: the record's timestamp as event time
    input: |
      orders@0 a, NULL
      payments@3 a, NULL
      payments@30 a, NULL
    query: |
      SELECT o.k, p._timestamp AS paid FROM orders o
      JOIN payments p ON p.k = o.k AND p._timestamp BETWEEN o._timestamp AND o._timestamp + INTERVAL '10' SECOND
    rows: a, @3
