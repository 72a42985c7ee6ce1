package dev.unstick.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstick.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The MCP SDK's own client, on a server that it starts. */
public final class Agent implements AutoCloseable {
    public final List<McpSchema.ProgressNotification> progress = new CopyOnWriteArrayList<>();
    public final McpSyncClient client;

    /** @param personAgrees what its user says when asked, or null for a client that cannot ask */
    public Agent(List<String> command, Boolean personAgrees) {
        McpClient.SyncSpec spec = McpClient.sync(new StdioClientTransport(
                        ServerParameters.builder(command.get(0))
                                .args(command.subList(1, command.size()))
                                .build(),
                        new JacksonMcpJsonMapper(JsonMapper.shared())))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(2))
                .progressConsumer(progress::add);
        if (personAgrees != null) {
            spec.capabilities(
                            McpSchema.ClientCapabilities.builder().elicitation().build())
                    .elicitation(question -> new McpSchema.ElicitResult(
                            McpSchema.ElicitResult.Action.ACCEPT, Map.of("confirm", personAgrees)));
        }
        client = spec.build();
        client.initialize();
    }

    public McpSchema.CallToolResult attempt(String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result =
                client.callTool(new McpSchema.CallToolRequest(tool, arguments, Map.of("progressToken", tool)));
        assertThat(result.toString()).doesNotContain(Scene.SECRET);
        return result;
    }

    public JsonNode call(String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = attempt(tool, arguments);
        assertThat(result.isError()).as(textOf(result)).isNotEqualTo(true);
        return Json.MAPPER.valueToTree(result.structuredContent());
    }

    public String refusal(String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = attempt(tool, arguments);
        assertThat(result.isError()).as(textOf(result)).isTrue();
        return textOf(result);
    }

    public static String textOf(McpSchema.CallToolResult result) {
        return ((McpSchema.TextContent) result.content().get(0)).text();
    }

    @Override
    public void close() {
        client.close();
    }
}
