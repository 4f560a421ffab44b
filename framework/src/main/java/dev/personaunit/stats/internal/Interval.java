package dev.personaunit.stats.internal;

/** A 95% confidence interval. */
public record Interval(double low, double high) {}
