//! JavaScript's objects, built up on a stack. That spares the download a JSON parser.

use emberwake::Value;

#[derive(Default)]
pub struct Stack(Vec<Value>);

impl Stack {
    pub fn pop(&mut self) -> Value {
        self.0.pop().unwrap_or(Value::Null)
    }

    pub fn pop_text(&mut self) -> String {
        if let Value::Text(text) = self.pop() { text } else { String::new() }
    }

    fn pop_many(&mut self, count: usize) -> Vec<Value> {
        self.0.split_off(self.0.len().saturating_sub(count))
    }
}

exports! {
    fn push_null(engine) {
        engine.values.0.push(Value::Null);
    }

    fn push_bool(engine, flag: u32) {
        engine.values.0.push(Value::Bool(flag != 0));
    }

    fn push_number(engine, number: f64) {
        engine.values.0.push(Value::Number(number));
    }

    /// Takes the start of `bytes`.
    fn push_text(engine, length: usize) {
        let text = engine.bytes.get(..length).and_then(|bytes| str::from_utf8(bytes).ok());
        engine.values.0.push(text.unwrap_or_default().into());
    }

    /// Replaces the last `count` values with a list of them.
    fn push_list(engine, count: usize) {
        let items = engine.values.pop_many(count);
        engine.values.0.push(Value::List(items));
    }

    /// Replaces the last `count` pairs of a key and a value with an object.
    fn push_object(engine, count: usize) {
        let mut pair = || {
            let value = engine.values.pop();
            (engine.values.pop_text(), value)
        };
        let mut entries: Vec<_> = (0..count).map(|_| pair()).collect();
        entries.reverse();
        engine.values.0.push(Value::Object(entries));
    }
}
