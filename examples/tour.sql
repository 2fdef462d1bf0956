-- A tour of Serac: load a table, merge into it, read it as it was, and compact it.
--
--   ./serac -f examples/tour.sql
--
-- The table stays in the warehouse, so run ./serac afterwards and look around.

CREATE NAMESPACE IF NOT EXISTS tour;
DROP TABLE IF EXISTS tour.orders PURGE;

-- Partitioning is hidden: queries filter on placed_at, and never mention months.
CREATE TABLE tour.orders (
  id BIGINT NOT NULL,
  customer STRING,
  status STRING,
  total DECIMAL(9, 2),
  placed_at TIMESTAMP
) USING iceberg
PARTITIONED BY (months(placed_at));

-- 1. Load 100,000 orders of one quarter.
INSERT INTO tour.orders
SELECT
  id,
  concat('customer-', id % 5000),
  IF(id < 90000, 'shipped', 'open'),
  (id * 7919 % 20000) / 100,
  timestampadd(SECOND, id * 75, TIMESTAMP '2026-01-01 00:00:00')
FROM range(100000);

SELECT status AS `status after the load`, count(*) AS orders, sum(total) AS total
FROM tour.orders GROUP BY status ORDER BY status;

DECLARE OR REPLACE VARIABLE before_merge TIMESTAMP;
SET VARIABLE before_merge = current_timestamp();

-- 2. Merge a day's changes: 900 orders are shipped, 100 are cancelled, and 500 are new.
MERGE INTO tour.orders AS orders
USING (
  SELECT id, CASE WHEN id >= 100000 THEN 'open' WHEN id % 10 = 0 THEN 'cancelled' ELSE 'shipped' END AS status
  FROM range(99000, 100500)
) AS changes
ON orders.id = changes.id
WHEN MATCHED AND changes.status = 'cancelled' THEN DELETE
WHEN MATCHED THEN UPDATE SET status = changes.status
WHEN NOT MATCHED THEN INSERT (id, customer, status, total, placed_at)
  VALUES (changes.id, 'customer-new', changes.status, 25, TIMESTAMP '2026-03-30 12:00:00');

SELECT status AS `status after the merge`, count(*) AS orders, sum(total) AS total
FROM tour.orders GROUP BY status ORDER BY status;

-- 3. Read the table as it was before the merge. Any timestamp will do, such as
-- current_timestamp() - INTERVAL 1 DAY; this table is only seconds old.
SELECT status AS `status as of before the merge`, count(*) AS orders, sum(total) AS total
FROM tour.orders TIMESTAMP AS OF (SELECT before_merge)
GROUP BY status ORDER BY status;

-- 4. Late orders arrive one at a time, and each leaves a small file. Compact them.
INSERT INTO tour.orders VALUES (100500, 'customer-7', 'open', 12.50, TIMESTAMP '2026-03-31 09:00:00');
INSERT INTO tour.orders VALUES (100501, 'customer-8', 'open', 80.00, TIMESTAMP '2026-03-31 10:00:00');

SELECT count(*) AS `files before compaction`, sum(record_count) AS orders FROM tour.orders.files;

CALL system.rewrite_data_files(table => 'tour.orders', options => map('min-input-files', '2'));

SELECT count(*) AS `files after compaction`, sum(record_count) AS orders FROM tour.orders.files;

-- 5. Every change is a snapshot, which records what it did.
SELECT
  operation,
  summary['serac.rows-inserted'] AS inserted,
  summary['serac.rows-updated'] AS updated,
  summary['serac.rows-deleted'] AS deleted,
  summary['total-records'] AS total_rows,
  summary['total-data-files'] AS total_files
FROM tour.orders.snapshots ORDER BY committed_at;
