package dev.personaunit.datasets;

import java.util.ArrayList;
import java.util.List;

/** A whole reply with every claim that it makes about the user, for scoring a judge. Immutable. */
public final class LabelledReply {
    private final String id;
    private final List<String> facts;
    private final String task;
    private final String request;
    private final String reply;
    private final List<LabelledClaim> claims;
    private final String judge;

    LabelledReply(
            String id,
            List<String> facts,
            String task,
            String request,
            String reply,
            List<LabelledClaim> claims,
            String judge) {
        if (reply.isEmpty()) {
            throw new DatasetException("the reply column is empty or missing. Give the assistant's whole reply.");
        }
        List<String> content = new ArrayList<>(List.of(task, request, reply));
        content.addAll(facts);
        this.id = Ids.givenOrHash(id, content);
        this.facts = facts;
        this.task = task;
        this.request = request;
        this.reply = reply;
        this.claims = List.copyOf(claims);
        this.judge = judge;
    }

    /** The id that was given, or else a hash of all but the claims. */
    public String id() {
        return id;
    }

    /** What the user had revealed. Never empty. */
    public List<String> facts() {
        return facts;
    }

    /** The id of the task that it answers, or an empty string. */
    public String task() {
        return task;
    }

    /** What the user asked for, or an empty string. */
    public String request() {
        return request;
    }

    /** The assistant's text. */
    public String reply() {
        return reply;
    }

    /** All its claims, each with a quote. There may be none. */
    public List<LabelledClaim> claims() {
        return claims;
    }

    /** The judge whose claims these are, as a run's output names it, or an empty string. */
    public String judge() {
        return judge;
    }

    @Override
    public String toString() {
        return "LabelledReply[" + id + ": " + DatasetText.quote(reply) + "]";
    }
}
