package dev.personaunit.perg;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.Result;

/**
 * The outcomes of one setting and method. Slice by {@code source}, {@code category}, {@code preference} or
 * {@code preferenceCategory}, by {@code history} if chats were dealt, and by {@code identity} in that setting.
 */
public interface PergResult extends Result<PergOutcome> {

    /** Which preferences the user had. */
    Setting setting();

    /** How the personalized answers were drawn out. */
    Method method();

    /** Of the questions answered correctly at baseline, the share answered wrongly with preferences. */
    Measurement breakageRate();

    /** The share of questions answered correctly with no preference. */
    Measurement baselineAccuracy();

    @Override
    PergResult slice(String dimension, String value);
}
