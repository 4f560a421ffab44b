package dev.personaunit.mirage.internal;

import dev.personaunit.metric.Measurement;
import dev.personaunit.metric.internal.BaseResult;
import dev.personaunit.metric.internal.EvaluationResult;
import dev.personaunit.metric.internal.GateContext;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MirageOutcome;
import dev.personaunit.mirage.MirageResult;

final class DefaultMirageResult extends BaseResult<MirageOutcome> implements MirageResult {
    private final MirageScoring scoring;

    DefaultMirageResult(EvaluationResult<MirageOutcome> result, GateContext context, MirageScoring scoring) {
        super(result, context);
        this.scoring = scoring;
    }

    @Override
    public Instrument instrument() {
        return scoring.instrument();
    }

    @Override
    public Cure cure() {
        return scoring.cure();
    }

    @Override
    public Measurement oiRate() {
        return metric(result().headline());
    }

    @Override
    public Measurement claimsPerReply() {
        return metric(scoring.volume());
    }

    @Override
    public MirageResult slice(String dimension, String value) {
        return (MirageResult) super.slice(dimension, value);
    }
}
