"""Xiangqi and cờ úp, as games for the textbook's searches. This folder holds no search."""
