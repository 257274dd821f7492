// Asking the kernel a question, and not waiting for ever if it is gone.

const PATIENCE_MS = 15000;

export async function ask(model, request) {
  const recorded = model.recordedReply?.(request);
  if (recorded) return recorded;
  try {
    await model.kernelReady?.(); // the site shows its widgets before Python has arrived
  } catch (error) {
    return { error: error?.message ?? String(error) };
  }
  const ticket = Math.random().toString(36).slice(2);
  return new Promise((resolve) => {
    const finish = (reply) => {
      clearTimeout(timer);
      model.off("msg:custom", listen);
      resolve(reply);
    };
    const listen = (reply) => reply.ticket === ticket && finish(reply);
    const giveUp = () => finish({ error: "O curso não respondeu. Recarregue a página e tente de novo." });
    const timer = setTimeout(giveUp, PATIENCE_MS);
    model.on("msg:custom", listen);
    try {
      model.send({ ...request, ticket });
    } catch {
      giveUp();
    }
  });
}
