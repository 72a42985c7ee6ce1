package dev.unstick.stock;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Parses an audit batch into a Map, and answers with the number of its items. */
@SpringBootApplication
public class Stock {

    public static void main(String[] arguments) {
        SpringApplication.run(Stock.class, arguments);
    }

    @Bean
    Function<Map<String, Object>, String> audit() {
        return batch -> String.valueOf(((List<?>) batch.get("items")).size());
    }
}
