-- The mean winning price in each category.
WITH sales AS (
  SELECT a.id, a.category, MAX(b.price) AS price
  FROM auction a JOIN bid b ON a.id = b.auction AND b.ts BETWEEN a.ts AND a.expires
  GROUP BY a.id, a.category
)
SELECT category, AVG(price) AS mean_price FROM sales GROUP BY category
