-- The highest bids of every ten seconds.
WITH highs AS (
  SELECT window_end, MAX(price) AS price
  FROM TABLE(TUMBLE(TABLE bid, DESCRIPTOR(ts), INTERVAL '10' SECOND))
  GROUP BY window_start, window_end
)
SELECT b.auction, b.price, b.bidder, b.ts, b.extra
FROM bid b JOIN highs h ON b.price = h.price AND b.ts >= h.window_end - INTERVAL '10' SECOND AND b.ts < h.window_end
