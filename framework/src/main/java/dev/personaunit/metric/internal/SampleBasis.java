package dev.personaunit.metric.internal;

/**
 * What an estimate of the sample that a regression gate needs rests on.
 *
 * @param rate the headline rate
 * @param worth how many independent observations of it one cluster is worth
 * @param source where those come from, for the user
 */
public record SampleBasis(double rate, double worth, String source) {}
