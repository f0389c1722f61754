export async function* countdown(prompt: string): AsyncGenerator<string> {
  for (const fragment of ["3, ", "2, ", "1, ", prompt]) yield fragment;
}
