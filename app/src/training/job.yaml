# The job whose classes are saved for a faster start. The launcher runs it unasked, so it must never
# name a broker, a database or a file outside this directory.
name: training
sources:
  orders:    {topic: orders, lateness: 30s, sample: orders.jsonl}
  payments:  {topic: payments, lateness: 30s, sample: payments.csv}
  products:  {topic: products, key: [id], sample: names.csv}
  customers: {topic: customers, key: [id], sample: names.csv}
query: |
  SELECT /*+ BROADCAST(pr), SHUFFLE_HASH(c) */
         o.id, c.name AS customer, pr.name AS product, o.quantity * p.amount AS total, p.paid_at
  FROM orders o
  JOIN products pr ON pr.id = o.product
  JOIN customers c ON c.id = o.customer
  LEFT JOIN payments p ON p.order_id = o.id
       AND p.paid_at BETWEEN o.placed_at AND o.placed_at + INTERVAL '30' MINUTE
sink: {topic: results, key: [id]}
