//! The queue by which Karpenter learns that a machine is about to go, and drains it first.

use super::permissions::{Test, condition};
use crate::cluster::Cluster;
use crate::targets::shared::amazon::iam::document;
use crate::terraform::{Address, Block, Expr, call, object, resource};

pub const QUEUE: Address = Address::resource("aws_sqs_queue", "karpenter");

/// A label, and the events' source and type.
const EVENTS: [(&str, &str, &str); 5] = [
    ("health", "aws.health", "AWS Health Event"),
    ("spot", "aws.ec2", "EC2 Spot Instance Interruption Warning"),
    ("rebalance", "aws.ec2", "EC2 Instance Rebalance Recommendation"),
    ("state", "aws.ec2", "EC2 Instance State-change Notification"),
    ("reservation", "aws.ec2", "EC2 Capacity Reservation Instance Interruption Warning"),
];

fn rule(label: &str) -> Address {
    resource("aws_cloudwatch_event_rule", &format!("karpenter-{label}"))
}

pub fn blocks(cluster: &Cluster) -> Vec<Block> {
    let queue = QUEUE
        .declare()
        .set("name", cluster.name("karpenter", 80))
        .set("message_retention_seconds", 300_u64)
        .set("sqs_managed_sse_enabled", true);
    let mut blocks = vec![queue, senders()];
    for (label, source, kind) in EVENTS {
        let name = format!("karpenter-{label}");
        let pattern = call("jsonencode", [object([("source", [source]), ("detail-type", [kind])])]);
        blocks.extend([
            rule(label).declare().set("name", cluster.name(&name, 64)).set("event_pattern", pattern),
            resource("aws_cloudwatch_event_target", &name)
                .declare()
                .set("rule", rule(label).attribute("name"))
                .set("target_id", "karpenter")
                .set("arn", QUEUE.attribute("arn")),
        ]);
    }
    blocks
}

fn senders() -> Block {
    let statement = |effect: &str, action: &str, principal: Expr, test: Test| {
        object([
            ("Effect", effect.into()),
            ("Action", action.into()),
            ("Principal", principal),
            ("Resource", QUEUE.attribute("arn")),
            ("Condition", condition([test])),
        ])
    };
    let (events, rules) = (object([("Service", "events.amazonaws.com")]), EVENTS.map(|it| rule(it.0).attribute("arn")));
    let statements = vec![
        statement("Allow", "sqs:SendMessage", events, ("ArnEquals", "aws:SourceArn".into(), rules.into())),
        statement("Deny", "sqs:*", "*".into(), ("Bool", "aws:SecureTransport".into(), "false".into())),
    ];
    resource("aws_sqs_queue_policy", "karpenter")
        .declare()
        .set("queue_url", QUEUE.attribute("url"))
        .set("policy", document(statements))
}
