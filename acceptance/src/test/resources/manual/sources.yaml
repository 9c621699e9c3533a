# What the manual's queries read. A job file gives its own settings, and a bare query gets these.
orders:
  columns: >-
    order_id int not null, customer_id int, product_id int, customer text, amount decimal(9,2),
    currency text, placed_at timestamp not null, placed_on date
  settings: {lateness: 30s, idle: 5m}
  rows: |
    1, 7, 30, Ann, 10.00, USD, @60, 2024-01-01
    2, 8, 31, Bo, 25.50, USD, @300, 2024-01-01
    3, 9, 30, Cy, 4.25, SEK, @420, 2024-01-01
payments:
  columns: order_id int not null, method text, paid_at timestamp not null, paid_on date
  settings: {lateness: 30s, idle: 5m}
  rows: |
    1, card, @90, 2024-01-01
    2, cash, @2400, 2024-01-01
customers:
  columns: customer_id int not null, name text, region text
  settings: {key: [customer_id]}
  rows: |
    7, Ann, N
    8, Bo, S
regions:
  columns: code text not null, name text
  settings: {key: [code]}
  rows: |
    N, North
products:
  columns: product_id int not null, name text, price decimal(9,2)
  settings: {key: [product_id]}
  rows: |
    30, saw, 64.00
    31, gauge, 28.50
rates:
  columns: currency text not null, rate decimal(9,4), valid_from timestamp not null
  settings: {key: [currency], time: valid_from, lateness: 30s, idle: 5m}
  rows: |
    USD, 0.9, @0
    USD, 0.95, @120
clicks:
  columns: click_id int not null, order_id int
  settings: {}
  rows: |
    50, 1
    51, 3
sales:
  columns: sale_id int not null, product_id int, quantity int
  settings: {}
  rows: |
    60, 30, 2
    61, 32, 1
lines:
  columns: order_id int not null, product text
  settings: {}
  rows: |
    1, saw
    1, gauge
    4, plane
