"""Tables and lectures, in and out. No Qt."""
