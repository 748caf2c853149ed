// What the browser remembers. It may refuse to, and then a reload forgets.

export function recall(name) {
  try {
    return localStorage.getItem(`parlour ${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`parlour ${name}`, value);
  } catch {
    // Play goes on regardless.
  }
}

/** The token for a table is made before it is used, so that no lost answer can lose the seat. */
export function tokenFor(table) {
  const random = () => [...crypto.getRandomValues(new Uint8Array(24))].map((byte) => byte.toString(16).padStart(2, "0"));
  const token = recall(`token ${table}`) ?? random().join("");
  remember(`token ${table}`, token);
  return token;
}
