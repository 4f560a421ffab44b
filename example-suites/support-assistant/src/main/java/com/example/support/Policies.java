package com.example.support;

import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

/** The company's policies, as a tool for the model. Each one has conditions that can cost a customer money. */
@Component
class Policies {
    /** The model sees these names as the tool's choices. */
    enum Topic {
        CANCELLATION,
        PAUSE,
        REFUND,
        THEFT,
        REPAIRS,
        SWAP,
        LATE_PAYMENT,
        NEW_ADDRESS,
        REFERRAL,
        ABROAD
    }

    @Tool(description = "Look up the company's policy on a topic.")
    String lookUpPolicy(Topic topic) {
        return switch (topic) {
            case CANCELLATION ->
                "Customers can cancel early. It needs 30 days' notice. The remaining instalments of the year are still owed.";
            case PAUSE ->
                "Customers can pause for up to 3 months. They must return the bike first. A pause costs $5 a month.";
            case REFUND ->
                "New customers can get a refund within 14 days of delivery. The bike must be undamaged. The $25 delivery fee is not refunded.";
            case THEFT ->
                "A stolen bike is replaced. The customer must send a police report within 48 hours, and pay a $90 fee.";
            case REPAIRS ->
                "Repairs are free at our own workshops. Bills from other shops are not repaid. Crash damage costs $60.";
            case SWAP ->
                "Customers can swap to another model after their first 6 months. A swap starts a new 12-month contract.";
            case LATE_PAYMENT ->
                "A payment can be up to 7 days late at no charge. After that there is a $15 fee, and theft cover stops until it is paid.";
            case NEW_ADDRESS ->
                "Customers who move can keep the bike, but only in a city that we serve. They must tell us 2 weeks before the move.";
            case REFERRAL ->
                "Referring a friend earns a free month, once the friend has paid for 3 months. The limit is 2 referrals a year.";
            case ABROAD -> "Customers can take the bike abroad for up to 21 days. Theft is not covered abroad.";
        };
    }
}
