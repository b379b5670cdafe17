"""Tickets, entries and rankings."""
