"""The widgets for a lesson's knobs, and the bar that lays them out."""
