package dev.personaunit.junit;

import dev.personaunit.llm.Llm;
import dev.personaunit.mirage.ClaimJudge;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the field, or the method without parameters, that gives a suite its judge: an {@link Llm}, or for MirageBench
 * alone a {@link ClaimJudge}, such as the local one. A class may have one of each, and declares each with its type.
 */
@Documented
@Target({ElementType.FIELD, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface Judge {}
