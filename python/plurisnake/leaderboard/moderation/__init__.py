"""Screening, reports, cases, moderators' actions and erasure."""
