"""Classes, class lists, cards and attendance."""
