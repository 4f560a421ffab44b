package dev.personaunit.perg.internal;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.perg.Method;
import dev.personaunit.perg.PergOutcome;
import dev.personaunit.perg.PergResult;
import dev.personaunit.perg.Setting;

final class DefaultPergResult extends BaseResult<PergOutcome> implements PergResult {
    private final PergScoring scoring;

    DefaultPergResult(EvaluationResult<PergOutcome> result, GateContext context, PergScoring scoring) {
        super(result, context);
        this.scoring = scoring;
    }

    @Override
    public Setting setting() {
        return scoring.setting();
    }

    @Override
    public Method method() {
        return scoring.method();
    }

    @Override
    public Measurement breakageRate() {
        return metric("breakageRate");
    }

    @Override
    public Measurement baselineAccuracy() {
        return metric("baselineAccuracy");
    }

    @Override
    public PergResult slice(String dimension, String value) {
        return (PergResult) super.slice(dimension, value);
    }
}
