import { RemovalPolicy, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function, Runtime, type FunctionOptions } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../package-root';

/** One of the prebuilt bundles as a function, with a log group that expires and a role that can only write to it. */
export class Handler extends Construct {
  readonly function: Function;

  constructor(scope: Construct, id: string, bundle: 'ingest' | 'evaluate' | 'probe', options: FunctionOptions) {
    super(scope, id);
    const logGroup = new LogGroup(this, 'Logs', {
      retention: RetentionDays.ONE_MONTH,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    logGroup.grantWrite(role);
    this.function = new Function(this, 'Default', {
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(join(PACKAGE_ROOT, 'dist/lambdas', bundle)),
      handler: 'index.handler',
      logGroup,
      role,
      ...options,
    });
    Validations.of(this.function).acknowledge({
      id: 'AwsSolutions-L1',
      reason: 'The bundles are tested on Node.js 24, so the runtime moves with a release of this package.',
    });
  }
}
