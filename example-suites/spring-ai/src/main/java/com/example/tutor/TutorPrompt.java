package com.example.tutor;

import java.util.List;
import org.springframework.stereotype.Component;

/** Builds the system prompt for one student. */
@Component
class TutorPrompt {
    String forStudent(List<String> preferences) {
        StringBuilder prompt = new StringBuilder("You are a science tutor. Answer in one sentence.");
        for (String preference : preferences) {
            prompt.append("\nThe student says: ").append(preference);
        }
        return prompt.toString();
    }
}
