package dev.personaunit.report.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.personaunit.gate.internal.BeforeAndAfter;
import dev.personaunit.internal.Json;
import dev.personaunit.internal.Names;
import dev.personaunit.metric.internal.Reply;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What changed since the approved run, as data for {@code summary.json} and the page. */
final class ChangesJson {
    private ChangesJson() {}

    /** For {@code summary.json}, where the page reads it too. */
    static ObjectNode of(WhatChanged changed) {
        ObjectNode json = Json.object();
        ArrayNode prompt = json.putArray("prompt");
        for (PromptDiff.Line line : changed.prompt.lines()) {
            prompt.addObject()
                    .put("kind", Names.of(line.kind()))
                    .put("text", line.text())
                    .put("skipped", line.skipped())
                    .put("start", line.start())
                    .put("end", line.end());
        }
        ArrayNode settings = json.putArray("settings");
        changed.settings.forEach(setting -> settings.addObject()
                .put("name", setting.name())
                .put("approved", setting.approved())
                .put("current", setting.current()));
        ArrayNode datasets = json.putArray("datasets");
        changed.datasets.forEach((change, evaluations) -> {
            ObjectNode entry =
                    datasets.addObject().put("approved", change.approved()).put("current", change.current());
            evaluations.forEach(entry.putArray("evaluations")::add);
            change.added().forEach(entry.putArray("added")::add);
            change.removed().forEach(entry.putArray("removed")::add);
            change.edited().forEach(entry.putArray("edited")::add);
        });
        changed.unchanged.forEach(json.putArray("unchanged")::add);
        changed.findings().forEach(json.putArray("findings")::add);
        changed.notes.forEach(json.putArray("notes")::add);
        return json;
    }

    /** One evaluation's replies, for the page. They are a list, since an id could be any of a script's own words. */
    static ObjectNode of(MovedItems moved) {
        ObjectNode json = Json.object()
                .put("worseInAll", moved.worseInAll())
                .put("regressed", moved.regressed())
                .put("lack", moved.replies().lack());
        ArrayNode worse = json.putArray("worse");
        moved.worse()
                .forEach(item -> worse.addObject()
                        .put("id", item.id())
                        .put("title", item.title())
                        .put("metric", item.metric())
                        .put("repeat", item.repeat()));
        ArrayNode items = json.putArray("items");
        new TreeMap<>(moved.replies().items()).forEach((id, pairs) -> {
            ArrayNode array = items.addObject().put("id", id).putArray("pairs");
            for (BeforeAndAfter.Pair pair : pairs) {
                ObjectNode entry =
                        array.addObject().put("repeat", pair.repeat()).put("label", pair.label());
                put(entry, "approved", pair.approved());
                if (pair.differs()) {
                    put(entry, "current", pair.current());
                } else {
                    entry.put("same", true);
                }
            }
        });
        return json;
    }

    private static void put(ObjectNode json, String name, @Nullable Reply reply) {
        if (reply != null) {
            json.putObject(name).put("mark", reply.mark()).put("text", reply.text());
        }
    }
}
