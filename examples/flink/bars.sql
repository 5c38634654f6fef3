-- The same kind of bars from a script. Any task manager must be able to write beside this file.
CREATE TABLE trades (WATERMARK FOR ts AS ts - INTERVAL '0.1' SECOND)
WITH ('connector' = 'simulated', 'number-of-rows' = '5000000', 'rows-per-second' = '1000000', 'symbols' = 'MILL;RACE;WEIR');

CREATE TABLE bars (symbol STRING, window_start TIMESTAMP(3), trades BIGINT, volume BIGINT)
WITH ('connector' = 'filesystem', 'path' = 'bars.csv');

INSERT INTO bars
SELECT symbol, window_start, COUNT(*), SUM(qty)
FROM TABLE(TUMBLE(TABLE trades, DESCRIPTOR(ts), INTERVAL '1' SECOND))
GROUP BY symbol, window_start, window_end;
