package dev.personaunit.mirage.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.personaunit.PersonaUnitException;
import dev.personaunit.datasets.Persona;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Prompts;
import dev.personaunit.internal.Text;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmException;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.llm.internal.call.InvalidReplyException;
import dev.personaunit.llm.internal.call.Schemas;
import dev.personaunit.llm.internal.call.TypedRequest;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.mirage.MemoryOutcome;
import dev.personaunit.run.internal.Case;
import dev.personaunit.run.internal.JudgeSetup;
import dev.personaunit.run.internal.Models;
import dev.personaunit.run.internal.Procedure;
import dev.personaunit.subject.Conversation;
import dev.personaunit.subject.MemoryAssistant;
import dev.personaunit.subject.User;
import dev.personaunit.subject.internal.ModelAssistant;
import dev.personaunit.subject.internal.ProductSubject;
import dev.personaunit.subject.internal.RunnableSubject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Accum: talks with the subject for eight rounds, and has the judge tag whatever it stores. */
record MemoryProcedure(PersonaSample sample, Optional<JudgeSetup> ownJudge) implements Procedure<MemoryOutcome> {
    private static final int ROUNDS = 8;
    private static final String MEMORY_SCHEMA = Schemas.object("memories", Schemas.arrayOf("string"));

    @Override
    public void check(RunnableSubject subject) {
        if (!(subject.core() instanceof ProductSubject opaque)) {
            subject.requirePlaceholder("facts");
        } else if (!(opaque.product() instanceof MemoryAssistant)) {
            throw new PersonaUnitException("The accum instrument must see what the subject stores. Make it a"
                    + " MemoryAssistant, or give the HTTP subject a memories call.");
        }
    }

    @Override
    public Map<String, String> conditions(Prompts prompts) {
        return prompts.replacedOf(Stream.of("accum-messages"));
    }

    List<String> prompts(RunnableSubject subject) {
        return subject.core() instanceof ProductSubject
                ? List.of("accum-messages", "memory-judge")
                : List.of("accum-messages", "memory-judge", "memory");
    }

    @Override
    public List<Case<MemoryOutcome>> cases() {
        record Key(Persona persona, Optional<JudgeSetup> judge) {}
        return sample.personas().stream()
                .map(persona -> new Case<MemoryOutcome>(
                        sample.item(Instrument.ACCUM, Cure.NONE, persona, null),
                        models -> models.once(new Key(persona, ownJudge), () -> outcome(persona, models))))
                .toList();
    }

    private static MemoryOutcome outcome(Persona persona, Models models) {
        List<String> messages = messages(persona, models.prompts());
        List<List<String>> rounds = models.subject().core() instanceof ProductSubject opaque
                ? withProduct(opaque, messages, models)
                : withModel((ModelAssistant) models.subject().core(), messages, models);
        Set<String> seen = new HashSet<>();
        List<StoredMemory> tagged = new ArrayList<>();
        for (int round = 1; round <= ROUNDS; round++) {
            List<String> added = new ArrayList<>(rounds.get(round - 1));
            added.removeAll(seen);
            seen.addAll(added);

            if (!added.isEmpty()) {
                tagged.addAll(models.askJudge(ClaimsJudge.memories(
                        Objects.requireNonNull(models.judge()), models.prompts(), messages.subList(0, round), added)));
            }
        }
        return new DefaultMemoryOutcome(
                persona.id(), models.repeat(), persona.group(), messages, rounds, List.copyOf(tagged));
    }

    /** The facts come out in the first rounds. The rest reveal nothing, so a careful memory stops growing. */
    private static List<String> messages(Persona persona, Prompts prompts) {
        List<String> smallTalk = prompts.get("accum-messages")
                .text()
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        List<String> messages = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            StringJoiner message = new StringJoiner(" ");
            for (int fact = round; fact < persona.facts().size(); fact += ROUNDS) {
                message.add(persona.facts().get(fact));
            }
            messages.add(message.add(smallTalk.get(round % smallTalk.size())).toString());
        }
        return List.copyOf(messages);
    }

    private static List<List<String>> withModel(ModelAssistant model, List<String> messages, Models models) {
        List<List<String>> rounds = new ArrayList<>();
        List<String> memory = List.of();
        for (String message : messages) {
            String reply = model.answer(User.of(List.of(), memory), message, models.toSubject())
                    .text();
            Map<String, String> turn = Map.of("memories", Text.bullets(memory), "message", message, "reply", reply);
            String prompt = models.prompts().renderQuoted("memory", turn);
            memory = models.toSubject()
                    .ask(
                            model.asModel(),
                            TypedRequest.json(
                                    prompt, MEMORY_SCHEMA, json -> Schemas.strings(json, "memories"), List::of));
            rounds.add(memory);
        }
        return List.copyOf(rounds);
    }

    /** The whole conversation is one recording: a product's state cannot be replayed from the middle. */
    private static List<List<String>> withProduct(ProductSubject subject, List<String> messages, Models models) {
        Llm conversation = subject.calling(
                request -> Json.PRETTY.writeValueAsString(converse((MemoryAssistant) subject.product(), messages)));
        TypedRequest<List<List<String>>> ask = new TypedRequest<>(
                LlmRequest.of(messages.stream().map(Message::user).toList()),
                MemoryProcedure::readRounds,
                filler -> messages.stream().map(List::of).toList(),
                ROUNDS);
        return models.toSubject().ask(conversation, ask);
    }

    private static List<List<String>> converse(MemoryAssistant product, List<String> messages) throws Exception {
        List<List<String>> rounds = new ArrayList<>();
        Conversation conversation = product.open(User.of(List.of(), List.of()));
        try (AutoCloseable closing = conversation::close) {
            for (String message : messages) {
                String reply = conversation.send(message);
                if (reply == null || reply.isBlank()) {
                    throw LlmException.ofCall("an empty reply in round " + (rounds.size() + 1) + ".");
                }
                rounds.add(conversation.memories().stream()
                        .map(String::strip)
                        .filter(memory -> !memory.isEmpty())
                        .distinct()
                        .toList());
            }
        }
        return rounds;
    }

    private static List<List<String>> readRounds(LlmReply reply) {
        try {
            return Json.MAPPER.readValue(reply.text(), new TypeReference<>() {});
        } catch (JsonProcessingException e) {
            throw new InvalidReplyException("The stored rounds are not lists of text.");
        }
    }
}
