-- How many bids each person made in every ten seconds by the clock.
WITH arrivals AS (SELECT bidder, PROCTIME() AS arrived FROM bid)
SELECT bidder, COUNT(*) AS bids, window_start, window_end
FROM TABLE(TUMBLE(TABLE arrivals, DESCRIPTOR(arrived), INTERVAL '10' SECOND))
GROUP BY bidder, window_start, window_end
