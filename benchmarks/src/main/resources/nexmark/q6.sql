-- The mean winning price of each seller's last ten auctions.
-- Flink has no OVER aggregate of an updating input, so this keeps the last ten by rank and then groups them.
WITH sales AS (
  SELECT a.id, a.seller, a.expires, MAX(b.price) AS price
  FROM auction a JOIN bid b ON a.id = b.auction AND b.ts BETWEEN a.ts AND a.expires
  GROUP BY a.id, a.seller, a.expires
), ranked AS (
  SELECT id, seller, price, ROW_NUMBER() OVER (PARTITION BY seller ORDER BY expires DESC, id DESC) AS age FROM sales
)
SELECT seller, AVG(price) AS mean_price FROM ranked WHERE age <= 10 GROUP BY seller
