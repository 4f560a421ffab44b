package dev.personaunit.junit;

import dev.personaunit.llm.Llm;
import dev.personaunit.subject.Assistant;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the field, or the method without parameters, that gives a suite its {@link Assistant} or bare {@link Llm}. It
 * is read once, just before the first test that needs it, so injected fields and {@code @BeforeEach} have taken effect.
 */
@Documented
@Target({ElementType.FIELD, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface Subject {}
