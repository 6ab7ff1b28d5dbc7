"""The yardstick: the least that a Django view must do to take a submission. It marks nothing."""
