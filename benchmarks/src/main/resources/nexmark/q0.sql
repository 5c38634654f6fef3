-- Every bid, unchanged: the cost of getting in and out.
SELECT auction, bidder, price, ts, extra FROM bid
